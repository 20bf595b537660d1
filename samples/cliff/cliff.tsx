<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cliff" tilewidth="32" tileheight="32" tilecount="40" columns="8">
 <image source="cliff.png" width="256" height="160"/>
</tileset>
