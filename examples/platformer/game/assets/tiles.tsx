<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="16">
 <image source="art/tiles.png" width="256" height="64"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid" probability="0.08"/>
 <tile id="33" type="solid" probability="0.08"/>
 <tile id="34" type="solid" probability="0.08"/>
 <tile id="35" type="solid" probability="0.08"/>
 <tile id="36" type="oneway"/>
 <tile id="37" type="oneway"/>
 <tile id="38" type="oneway"/>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="180"/>
   <frame tileid="41" duration="180"/>
   <frame tileid="42" duration="180"/>
   <frame tileid="43" duration="180"/>
  </animation>
 </tile>
 <tile id="48">
  <animation>
   <frame tileid="48" duration="520"/>
   <frame tileid="49" duration="520"/>
  </animation>
 </tile>
 <tile id="50">
  <animation>
   <frame tileid="50" duration="640"/>
   <frame tileid="51" duration="640"/>
  </animation>
 </tile>
 <tile id="52">
  <animation>
   <frame tileid="52" duration="560"/>
   <frame tileid="53" duration="560"/>
  </animation>
 </tile>
 <tile id="57">
  <animation>
   <frame tileid="57" duration="130"/>
   <frame tileid="58" duration="130"/>
   <frame tileid="59" duration="130"/>
  </animation>
 </tile>
 <tile id="60">
  <animation>
   <frame tileid="60" duration="400"/>
   <frame tileid="60" duration="400"/>
   <frame tileid="61" duration="400"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Earth" type="edge" tile="14">
   <wangcolor name="Earth" color="#7ccb4e" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="5" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="9" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="10" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="11" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="12" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="13" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="14" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="15" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="33" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
  <wangset name="Masonry" type="edge" tile="30">
   <wangcolor name="Masonry" color="#626b9a" tile="-1" probability="1"/>
   <wangtile tileid="17" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="18" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="19" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="20" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="21" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="22" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="23" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="24" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="25" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="27" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="28" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="29" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="30" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="31" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="34" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="35" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
