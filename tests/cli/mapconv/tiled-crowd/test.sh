# shellcheck shell=bash
# 100,000 portals are converted to JSON and written back within a gigabyte.
need_plain_build

target='<property name="dest_map" value="isle"/><property name="dest_x" value="1"/><property name="dest_y" value="2"/>'
{
    echo '<map width="4" height="4" tilewidth="8" tileheight="8"><objectgroup>'
    seq 100000 | sed "s|.*|<object id='&' type='portal' x='1' y='1'><properties>$target</properties></object>|"
    echo '</objectgroup></map>'
} >crowd.tmx
ulimit -v 1000000
mapconv crowd.tmx -j 1 -o crowd.tmj
mapconv crowd.tmj -j 1 -o again.tmj
cmp crowd.tmj again.tmj
