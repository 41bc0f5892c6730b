<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="scenery" tilewidth="72" tileheight="88" tilecount="7" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="72" height="88" source="art/oak.png"/>
 </tile>
 <tile id="1">
  <image width="72" height="88" source="art/willow.png"/>
 </tile>
 <tile id="2">
  <image width="40" height="18" source="art/bush.png"/>
 </tile>
 <tile id="3">
  <image width="40" height="18" source="art/fern.png"/>
 </tile>
 <tile id="4">
  <image width="24" height="56" source="art/column.png"/>
 </tile>
 <tile id="5">
  <image width="56" height="56" source="art/glow.png"/>
 </tile>
 <tile id="6" type="islet">
  <image width="48" height="26" source="art/islet.png"/>
 </tile>
</tileset>
