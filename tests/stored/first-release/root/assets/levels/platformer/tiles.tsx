<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cubecade" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="tiles.png" width="128" height="32"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="plank"/>
 <tile id="2" type="spikes"/>
 <tile id="3" type="spring"/>
 <tile id="4" type="lift"/>
 <tile id="5" type="rail"/>
 <tile id="6" type="shaft"/>
 <tile id="7" type="checkpoint"/>
 <tile id="8" type="player"/>
 <tile id="9" type="goal"/>
 <tile id="10" type="coin"/>
 <tile id="11" type="gem"/>
 <tile id="12" type="monster"/>
 <tile id="13" type="bristler"/>
 <tile id="14" type="hopper"/>
 <tile id="15" type="rammer"/>
</tileset>
