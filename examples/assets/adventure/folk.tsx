<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="folk" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="folk.png" width="80" height="16"/>
 <tile id="0" type="Elder"/>
 <tile id="1" type="Trader"/>
 <tile id="2" type="Child"/>
 <tile id="3" type="Hermit"/>
 <tile id="4" type="Cat"/>
</tileset>
