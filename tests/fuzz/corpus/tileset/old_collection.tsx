<tileset name="props" tilewidth="32" tileheight="32" tilecount="2" columns="0">
 <terraintypes><terrain name="a" tile="0"/><terrain name="b" tile="5"/></terraintypes>
 <tile id="0" terrain="0,1,,1"><image source="TILES.png" width="32" height="32"/></tile>
 <tile id="5" x="8" y="8" width="16" height="8"><image source="build\houses\hut.png"/></tile>
 <wangsets><wangset name="w" tile="0">
  <wangedgecolor name="e" color="#ff0000" tile="-1" probability="1"/>
  <wangcornercolor name="c" color="#00ff00" tile="-1" probability="1"/>
  <wangtile tileid="0" wangid="0x11011001"/>
 </wangset></wangsets>
</tileset>
