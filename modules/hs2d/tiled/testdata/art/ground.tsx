<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="6" columns="3">
 <image source="ground.png" trans="ff00ff" width="30" height="20"/>
 <tile id="0" type="solid">
  <objectgroup draworder="index">
   <object id="1" x="0" y="2" width="8" height="6"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="200"/>
   <frame tileid="3" duration="100"/>
  </animation>
 </tile>
 <tile id="4">
  <properties>
   <property name="one-way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="crate">
  <properties>
   <property name="coins" type="int" value="1"/>
   <property name="weight" type="float" value="2.5"/>
  </properties>
 </tile>
</tileset>
