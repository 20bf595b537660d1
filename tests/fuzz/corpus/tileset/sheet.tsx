<?xml version="1.0" encoding="UTF-8"?>
<tileset name="ground" tilewidth="8" tileheight="8" spacing="0" margin="0" tilecount="16" columns="4" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tileoffset x="1" y="-2"/>
 <grid orientation="isometric" width="8" height="4"/>
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="1"/>
 <image source="tiles.png" trans="ff00ff" width="32" height="32"/>
 <tile id="1" type="rock" probability="0.5">
  <properties><property name="walkable" type="bool" value="false"/><property name="height" type="int" value="3"/></properties>
  <objectgroup><object id="1" x="0" y="0" width="8" height="4"/></objectgroup>
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>
 </tile>
 <wangsets>
  <wangset name="land" type="corner" tile="-1">
   <wangcolor name="sand" color="#ffcc00" tile="1" probability="1"/>
   <wangcolor name="grass" color="#00cc00" tile="-1" probability="2"/>
   <wangtile tileid="1" wangid="0,1,0,2,0,1,0,2"/>
  </wangset>
 </wangsets>
</tileset>
