<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="16" tileheight="16" tilecount="18" columns="6">
 <image source="things.png" width="96" height="48"/>
 <tile id="0" type="Chest"/>
 <tile id="2" type="Brazier"/>
 <tile id="3" type="Shrine"/>
 <tile id="4" type="Crate"/>
 <tile id="5" type="Bush"/>
 <tile id="6" type="Pot"/>
 <tile id="7" type="Sign"/>
 <tile id="8" type="Plate"/>
 <tile id="11">
  <objectgroup draworder="index">
   <object id="1" x="1" y="6" width="14" height="10"/>
  </objectgroup>
 </tile>
 <tile id="14" type="Spikes"/>
</tileset>
