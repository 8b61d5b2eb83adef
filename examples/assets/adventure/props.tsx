<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="64" tileheight="48" tilecount="6" columns="0">
 <tile id="0">
  <image source="tree.png" width="32" height="40"/>
  <objectgroup draworder="index">
   <object id="1" x="10" y="30" width="12" height="9"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <image source="house.png" width="48" height="48"/>
  <objectgroup draworder="index">
   <object id="1" x="4" y="22" width="40" height="25"/>
  </objectgroup>
 </tile>
 <tile id="2" type="Beacon">
  <image source="beacon.png" width="32" height="48"/>
 </tile>
 <tile id="3">
  <image source="pillar.png" width="16" height="32"/>
  <objectgroup draworder="index">
   <object id="1" x="2" y="20" width="12" height="11"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <image source="arch.png" width="64" height="40"/>
 </tile>
 <tile id="5" type="Gate">
  <image source="gate.png" width="32" height="24"/>
 </tile>
</tileset>
