// The palette. Each ramp runs from dark to light.

export const GRASS = ["#3f7a41", "#4b8a45", "#58994a", "#68a84f", "#7db857"];
export const LEAF = ["#173f35", "#21573a", "#2f7340", "#479147", "#6fb252", "#a3d168"];
export const PINE = ["#123536", "#1a4a40", "#25634a", "#377f54", "#5aa065"];
export const AUTUMN = ["#5c2f28", "#8c4328", "#bb6429", "#dd8f35", "#f2bd55"];
export const WATER = ["#1f4f86", "#25639b", "#2f7cb0", "#3f9ac2", "#62bdd0", "#d9f4ee"];
export const SAND = ["#a98a58", "#c2a46a", "#d4b97c", "#e2cb90", "#eddba6"];
export const EARTH = ["#4a3526", "#5a412d", "#6a4e35", "#7a5c3e", "#8c6d49"];
export const CAVE = ["#4d4247", "#584b4d", "#635553", "#6e5f59", "#7d6d63"];
export const ROCK = ["#2f2e42", "#474760", "#62637a", "#7c7e92", "#979aa8", "#bcbfc4"];
export const BEDROCK = ["#15141f", "#1f1e2d", "#2a293b", "#353449", "#434258", "#55546b"];
export const WOOD = ["#45291e", "#6b4026", "#935d32", "#b98045", "#dcab68"];
export const CLAY = ["#6b3529", "#934a33", "#b86542", "#d48757", "#eab07c"];
export const BRICK = ["#52242a", "#7d3430", "#a54a38", "#c66848", "#e09068"];
export const COAL = ["#0f0e16", "#1c1b28", "#2c2b3c", "#45455a", "#8385a0"];
export const COPPER = ["#6e2f1e", "#a84c24", "#dc7433", "#f5a253", "#ffdca0"];
export const TIN = ["#4a6a86", "#7499b3", "#a5c8d9", "#d3edf2", "#ffffff"];
export const BRONZE = ["#67401c", "#9a6624", "#cc9432", "#edc04f", "#fff0a0"];
export const STEEL = ["#414659", "#666e85", "#939db0", "#c2cbd6", "#f0f4f7"];
export const GEM = ["#3b1f6e", "#6531a8", "#9750d8", "#c88af0", "#f3dcff"];
export const BERRY = ["#5c1430", "#951d3c", "#d02f45", "#f26262", "#ffb3a0"];
export const SKIN = ["#8a5040", "#c07f5c", "#e5aa80", "#f5c9a0", "#ffe3c2"];
export const GOBLIN = ["#31501f", "#55782a", "#86a836", "#b0ca4c", "#d8e678"];
export const FIRE = ["#a3261c", "#e2521d", "#fb9226", "#ffcf4a", "#fff6bd"];
export const BONE = ["#6f675f", "#9c9382", "#c7bfa8", "#e6e0cb", "#fbf8ec"];
