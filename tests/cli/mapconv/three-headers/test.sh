# shellcheck shell=bash
# A .map built by hand, with each of the three headers, is read and comes back byte for byte.
need jq
sizes='\x03\x00\x00\x00\x01\x00\x00\x00'
units='\x00\x00\x00\x00\x01\x00\x05\x00\xf6\x7f\xfe\x55'
for flag in 'MAPU' '\x34\x12\xcd\xcd' '\x34\x12'; do
    printf '%b' "$flag$sizes$units" >in.map
    [[ $(mapinfo --json in.map | jq -c '.maps[0] | [.format, .width, .height, .walkable, .areas]') == '["map",3,1,2,2]' ]]
    mapconv in.map -o out.map
    cmp in.map out.map
    mapconv <out.map | mapconv --format map | cmp in.map
done
[[ ! -e out.rgn ]]

# The last cell has bits that only .map and .scene keep. Every other format says that they are lost.
loss='drops the reserved bytes and unknown flag bits of 1 cell'
for format in tmx tmj nav scn movingai; do
    mapconv <in.map | mapconv --format "$format" -o "$format/lossy.$format" 2>notes
    grep -q "the $format format $loss" notes
    mapconv "$format/lossy.$format" -o clean.map -q
    mapconv clean.map -o clean.tmx 2>notes
    exits 1 grep reserved notes
done
for format in map scene; do
    mapconv in.map -o "kept.$format" 2>notes
    exits 1 grep reserved notes
done
