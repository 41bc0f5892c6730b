<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="actors" tilewidth="32" tileheight="32" tilecount="40" columns="8" objectalignment="bottom">
 <image source="art/actors.png" width="256" height="160"/>
 <tile id="0" type="fox"/>
 <tile id="16" type="beetle"/>
 <tile id="18" type="wasp"/>
 <tile id="20" type="spring"/>
 <tile id="24" type="coin"/>
 <tile id="28" type="checkpoint"/>
 <tile id="32" type="goal"/>
</tileset>
