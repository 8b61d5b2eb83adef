<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="foes" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="foes.png" width="64" height="32"/>
 <tile id="0" type="Slime"/>
 <tile id="2" type="Moth"/>
 <tile id="4" type="Husk"/>
 <tile id="6" type="Toadstool"/>
</tileset>
