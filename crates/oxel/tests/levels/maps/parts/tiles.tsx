<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.11.0" name="tiles" tilewidth="2" tileheight="2" tilecount="4" columns="4">
 <image source="../art/tiles.png" width="8" height="2"/>
 <tile id="1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="2" height="2"/>
  </objectgroup>
 </tile>
 <tile id="2" type="Gem">
  <properties>
   <property name="worth" type="int" value="5"/>
  </properties>
 </tile>
</tileset>
