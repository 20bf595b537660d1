<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="80" tileheight="40" tilecount="204" columns="12">
 <properties>
  <property name="tilewright:cells-per-tile" type="int" value="2"/>
 </properties>
 <grid orientation="isometric" width="80" height="40"/>
 <image source="terrain.png" width="960" height="680"/>
 <tile id="1" probability="0.5"/>
 <tile id="2" probability="0.25"/>
 <tile id="3" probability="0.125"/>
 <tile id="5" probability="0.5"/>
 <tile id="6" probability="0.25"/>
 <tile id="7" probability="0.125"/>
 <tile id="9" probability="0.5"/>
 <tile id="10" probability="0.25"/>
 <tile id="11" probability="0.125"/>
 <tile id="13" probability="0.5"/>
 <tile id="14" probability="0.25"/>
 <tile id="15" probability="0.125"/>
 <tile id="17" probability="0.5"/>
 <tile id="18" probability="0.25"/>
 <tile id="19" probability="0.125"/>
 <tile id="21" probability="0.5"/>
 <tile id="22" probability="0.25"/>
 <tile id="23" probability="0.125"/>
 <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="sea" color="#216da6" tile="0" probability="1">
    <properties>
     <property name="walkable" type="bool" value="false"/>
    </properties>
   </wangcolor>
   <wangcolor name="water" color="#3aaacb" tile="4" probability="1">
    <properties>
     <property name="walkable" type="bool" value="false"/>
    </properties>
   </wangcolor>
   <wangcolor name="sand" color="#e6d299" tile="8" probability="1"/>
   <wangcolor name="grass" color="#76a847" tile="12" probability="1"/>
   <wangcolor name="dirt" color="#b3915f" tile="16" probability="1"/>
   <wangcolor name="stone" color="#9a9892" tile="20" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="5" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="6" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="7" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="8" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="9" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="10" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="11" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="12" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="13" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="14" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="15" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="16" wangid="0,5,0,5,0,5,0,5"/>
   <wangtile tileid="17" wangid="0,5,0,5,0,5,0,5"/>
   <wangtile tileid="18" wangid="0,5,0,5,0,5,0,5"/>
   <wangtile tileid="19" wangid="0,5,0,5,0,5,0,5"/>
   <wangtile tileid="20" wangid="0,6,0,6,0,6,0,6"/>
   <wangtile tileid="21" wangid="0,6,0,6,0,6,0,6"/>
   <wangtile tileid="22" wangid="0,6,0,6,0,6,0,6"/>
   <wangtile tileid="23" wangid="0,6,0,6,0,6,0,6"/>
   <wangtile tileid="24" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="26" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="27" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="28" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="29" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="31" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="32" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="33" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="34" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="35" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="36" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,1,0,3,0,1"/>
   <wangtile tileid="38" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="39" wangid="0,3,0,1,0,1,0,1"/>
   <wangtile tileid="40" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="41" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="44" wangid="0,1,0,3,0,3,0,3"/>
   <wangtile tileid="45" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="46" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="47" wangid="0,3,0,1,0,3,0,3"/>
   <wangtile tileid="48" wangid="0,1,0,4,0,1,0,1"/>
   <wangtile tileid="49" wangid="0,1,0,1,0,4,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,4,0,4,0,1"/>
   <wangtile tileid="51" wangid="0,4,0,1,0,1,0,1"/>
   <wangtile tileid="52" wangid="0,4,0,4,0,1,0,1"/>
   <wangtile tileid="53" wangid="0,4,0,4,0,4,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,1,0,1,0,4"/>
   <wangtile tileid="55" wangid="0,1,0,1,0,4,0,4"/>
   <wangtile tileid="56" wangid="0,1,0,4,0,4,0,4"/>
   <wangtile tileid="57" wangid="0,4,0,1,0,1,0,4"/>
   <wangtile tileid="58" wangid="0,4,0,4,0,1,0,4"/>
   <wangtile tileid="59" wangid="0,4,0,1,0,4,0,4"/>
   <wangtile tileid="60" wangid="0,1,0,5,0,1,0,1"/>
   <wangtile tileid="61" wangid="0,1,0,1,0,5,0,1"/>
   <wangtile tileid="62" wangid="0,1,0,5,0,5,0,1"/>
   <wangtile tileid="63" wangid="0,5,0,1,0,1,0,1"/>
   <wangtile tileid="64" wangid="0,5,0,5,0,1,0,1"/>
   <wangtile tileid="65" wangid="0,5,0,5,0,5,0,1"/>
   <wangtile tileid="66" wangid="0,1,0,1,0,1,0,5"/>
   <wangtile tileid="67" wangid="0,1,0,1,0,5,0,5"/>
   <wangtile tileid="68" wangid="0,1,0,5,0,5,0,5"/>
   <wangtile tileid="69" wangid="0,5,0,1,0,1,0,5"/>
   <wangtile tileid="70" wangid="0,5,0,5,0,1,0,5"/>
   <wangtile tileid="71" wangid="0,5,0,1,0,5,0,5"/>
   <wangtile tileid="72" wangid="0,1,0,6,0,1,0,1"/>
   <wangtile tileid="73" wangid="0,1,0,1,0,6,0,1"/>
   <wangtile tileid="74" wangid="0,1,0,6,0,6,0,1"/>
   <wangtile tileid="75" wangid="0,6,0,1,0,1,0,1"/>
   <wangtile tileid="76" wangid="0,6,0,6,0,1,0,1"/>
   <wangtile tileid="77" wangid="0,6,0,6,0,6,0,1"/>
   <wangtile tileid="78" wangid="0,1,0,1,0,1,0,6"/>
   <wangtile tileid="79" wangid="0,1,0,1,0,6,0,6"/>
   <wangtile tileid="80" wangid="0,1,0,6,0,6,0,6"/>
   <wangtile tileid="81" wangid="0,6,0,1,0,1,0,6"/>
   <wangtile tileid="82" wangid="0,6,0,6,0,1,0,6"/>
   <wangtile tileid="83" wangid="0,6,0,1,0,6,0,6"/>
   <wangtile tileid="84" wangid="0,2,0,3,0,2,0,2"/>
   <wangtile tileid="85" wangid="0,2,0,2,0,3,0,2"/>
   <wangtile tileid="86" wangid="0,2,0,3,0,3,0,2"/>
   <wangtile tileid="87" wangid="0,3,0,2,0,2,0,2"/>
   <wangtile tileid="88" wangid="0,3,0,3,0,2,0,2"/>
   <wangtile tileid="89" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="90" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="91" wangid="0,2,0,2,0,3,0,3"/>
   <wangtile tileid="92" wangid="0,2,0,3,0,3,0,3"/>
   <wangtile tileid="93" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="94" wangid="0,3,0,3,0,2,0,3"/>
   <wangtile tileid="95" wangid="0,3,0,2,0,3,0,3"/>
   <wangtile tileid="96" wangid="0,2,0,4,0,2,0,2"/>
   <wangtile tileid="97" wangid="0,2,0,2,0,4,0,2"/>
   <wangtile tileid="98" wangid="0,2,0,4,0,4,0,2"/>
   <wangtile tileid="99" wangid="0,4,0,2,0,2,0,2"/>
   <wangtile tileid="100" wangid="0,4,0,4,0,2,0,2"/>
   <wangtile tileid="101" wangid="0,4,0,4,0,4,0,2"/>
   <wangtile tileid="102" wangid="0,2,0,2,0,2,0,4"/>
   <wangtile tileid="103" wangid="0,2,0,2,0,4,0,4"/>
   <wangtile tileid="104" wangid="0,2,0,4,0,4,0,4"/>
   <wangtile tileid="105" wangid="0,4,0,2,0,2,0,4"/>
   <wangtile tileid="106" wangid="0,4,0,4,0,2,0,4"/>
   <wangtile tileid="107" wangid="0,4,0,2,0,4,0,4"/>
   <wangtile tileid="108" wangid="0,2,0,5,0,2,0,2"/>
   <wangtile tileid="109" wangid="0,2,0,2,0,5,0,2"/>
   <wangtile tileid="110" wangid="0,2,0,5,0,5,0,2"/>
   <wangtile tileid="111" wangid="0,5,0,2,0,2,0,2"/>
   <wangtile tileid="112" wangid="0,5,0,5,0,2,0,2"/>
   <wangtile tileid="113" wangid="0,5,0,5,0,5,0,2"/>
   <wangtile tileid="114" wangid="0,2,0,2,0,2,0,5"/>
   <wangtile tileid="115" wangid="0,2,0,2,0,5,0,5"/>
   <wangtile tileid="116" wangid="0,2,0,5,0,5,0,5"/>
   <wangtile tileid="117" wangid="0,5,0,2,0,2,0,5"/>
   <wangtile tileid="118" wangid="0,5,0,5,0,2,0,5"/>
   <wangtile tileid="119" wangid="0,5,0,2,0,5,0,5"/>
   <wangtile tileid="120" wangid="0,2,0,6,0,2,0,2"/>
   <wangtile tileid="121" wangid="0,2,0,2,0,6,0,2"/>
   <wangtile tileid="122" wangid="0,2,0,6,0,6,0,2"/>
   <wangtile tileid="123" wangid="0,6,0,2,0,2,0,2"/>
   <wangtile tileid="124" wangid="0,6,0,6,0,2,0,2"/>
   <wangtile tileid="125" wangid="0,6,0,6,0,6,0,2"/>
   <wangtile tileid="126" wangid="0,2,0,2,0,2,0,6"/>
   <wangtile tileid="127" wangid="0,2,0,2,0,6,0,6"/>
   <wangtile tileid="128" wangid="0,2,0,6,0,6,0,6"/>
   <wangtile tileid="129" wangid="0,6,0,2,0,2,0,6"/>
   <wangtile tileid="130" wangid="0,6,0,6,0,2,0,6"/>
   <wangtile tileid="131" wangid="0,6,0,2,0,6,0,6"/>
   <wangtile tileid="132" wangid="0,3,0,4,0,3,0,3"/>
   <wangtile tileid="133" wangid="0,3,0,3,0,4,0,3"/>
   <wangtile tileid="134" wangid="0,3,0,4,0,4,0,3"/>
   <wangtile tileid="135" wangid="0,4,0,3,0,3,0,3"/>
   <wangtile tileid="136" wangid="0,4,0,4,0,3,0,3"/>
   <wangtile tileid="137" wangid="0,4,0,4,0,4,0,3"/>
   <wangtile tileid="138" wangid="0,3,0,3,0,3,0,4"/>
   <wangtile tileid="139" wangid="0,3,0,3,0,4,0,4"/>
   <wangtile tileid="140" wangid="0,3,0,4,0,4,0,4"/>
   <wangtile tileid="141" wangid="0,4,0,3,0,3,0,4"/>
   <wangtile tileid="142" wangid="0,4,0,4,0,3,0,4"/>
   <wangtile tileid="143" wangid="0,4,0,3,0,4,0,4"/>
   <wangtile tileid="144" wangid="0,3,0,5,0,3,0,3"/>
   <wangtile tileid="145" wangid="0,3,0,3,0,5,0,3"/>
   <wangtile tileid="146" wangid="0,3,0,5,0,5,0,3"/>
   <wangtile tileid="147" wangid="0,5,0,3,0,3,0,3"/>
   <wangtile tileid="148" wangid="0,5,0,5,0,3,0,3"/>
   <wangtile tileid="149" wangid="0,5,0,5,0,5,0,3"/>
   <wangtile tileid="150" wangid="0,3,0,3,0,3,0,5"/>
   <wangtile tileid="151" wangid="0,3,0,3,0,5,0,5"/>
   <wangtile tileid="152" wangid="0,3,0,5,0,5,0,5"/>
   <wangtile tileid="153" wangid="0,5,0,3,0,3,0,5"/>
   <wangtile tileid="154" wangid="0,5,0,5,0,3,0,5"/>
   <wangtile tileid="155" wangid="0,5,0,3,0,5,0,5"/>
   <wangtile tileid="156" wangid="0,3,0,6,0,3,0,3"/>
   <wangtile tileid="157" wangid="0,3,0,3,0,6,0,3"/>
   <wangtile tileid="158" wangid="0,3,0,6,0,6,0,3"/>
   <wangtile tileid="159" wangid="0,6,0,3,0,3,0,3"/>
   <wangtile tileid="160" wangid="0,6,0,6,0,3,0,3"/>
   <wangtile tileid="161" wangid="0,6,0,6,0,6,0,3"/>
   <wangtile tileid="162" wangid="0,3,0,3,0,3,0,6"/>
   <wangtile tileid="163" wangid="0,3,0,3,0,6,0,6"/>
   <wangtile tileid="164" wangid="0,3,0,6,0,6,0,6"/>
   <wangtile tileid="165" wangid="0,6,0,3,0,3,0,6"/>
   <wangtile tileid="166" wangid="0,6,0,6,0,3,0,6"/>
   <wangtile tileid="167" wangid="0,6,0,3,0,6,0,6"/>
   <wangtile tileid="168" wangid="0,4,0,5,0,4,0,4"/>
   <wangtile tileid="169" wangid="0,4,0,4,0,5,0,4"/>
   <wangtile tileid="170" wangid="0,4,0,5,0,5,0,4"/>
   <wangtile tileid="171" wangid="0,5,0,4,0,4,0,4"/>
   <wangtile tileid="172" wangid="0,5,0,5,0,4,0,4"/>
   <wangtile tileid="173" wangid="0,5,0,5,0,5,0,4"/>
   <wangtile tileid="174" wangid="0,4,0,4,0,4,0,5"/>
   <wangtile tileid="175" wangid="0,4,0,4,0,5,0,5"/>
   <wangtile tileid="176" wangid="0,4,0,5,0,5,0,5"/>
   <wangtile tileid="177" wangid="0,5,0,4,0,4,0,5"/>
   <wangtile tileid="178" wangid="0,5,0,5,0,4,0,5"/>
   <wangtile tileid="179" wangid="0,5,0,4,0,5,0,5"/>
   <wangtile tileid="180" wangid="0,4,0,6,0,4,0,4"/>
   <wangtile tileid="181" wangid="0,4,0,4,0,6,0,4"/>
   <wangtile tileid="182" wangid="0,4,0,6,0,6,0,4"/>
   <wangtile tileid="183" wangid="0,6,0,4,0,4,0,4"/>
   <wangtile tileid="184" wangid="0,6,0,6,0,4,0,4"/>
   <wangtile tileid="185" wangid="0,6,0,6,0,6,0,4"/>
   <wangtile tileid="186" wangid="0,4,0,4,0,4,0,6"/>
   <wangtile tileid="187" wangid="0,4,0,4,0,6,0,6"/>
   <wangtile tileid="188" wangid="0,4,0,6,0,6,0,6"/>
   <wangtile tileid="189" wangid="0,6,0,4,0,4,0,6"/>
   <wangtile tileid="190" wangid="0,6,0,6,0,4,0,6"/>
   <wangtile tileid="191" wangid="0,6,0,4,0,6,0,6"/>
   <wangtile tileid="192" wangid="0,5,0,6,0,5,0,5"/>
   <wangtile tileid="193" wangid="0,5,0,5,0,6,0,5"/>
   <wangtile tileid="194" wangid="0,5,0,6,0,6,0,5"/>
   <wangtile tileid="195" wangid="0,6,0,5,0,5,0,5"/>
   <wangtile tileid="196" wangid="0,6,0,6,0,5,0,5"/>
   <wangtile tileid="197" wangid="0,6,0,6,0,6,0,5"/>
   <wangtile tileid="198" wangid="0,5,0,5,0,5,0,6"/>
   <wangtile tileid="199" wangid="0,5,0,5,0,6,0,6"/>
   <wangtile tileid="200" wangid="0,5,0,6,0,6,0,6"/>
   <wangtile tileid="201" wangid="0,6,0,5,0,5,0,6"/>
   <wangtile tileid="202" wangid="0,6,0,6,0,5,0,6"/>
   <wangtile tileid="203" wangid="0,6,0,5,0,6,0,6"/>
  </wangset>
 </wangsets>
</tileset>
