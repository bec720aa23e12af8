<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="page.png">
  <SubTexture name="step_1" x="1" y="1" width="4" height="6" frameX="-2" frameY="-7" frameWidth="16" frameHeight="16" pivotX="4" pivotY="16"/>
  <SubTexture name="step_2" x="7" y="0" width="6" height="4" frameX="-2" frameY="-7" frameWidth="16" frameHeight="16" rotated="true"/>
</TextureAtlas>
