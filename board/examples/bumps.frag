// Blinn, "Simulation of Wrinkled Surfaces", 1978: leave the surface smooth, and tilt its normal as if it had the
// hills of a height map. The outline gives the trick away.

#include "lighting.glsl"
#include "surface.glsl"

uniform sampler2D uHeights; // white is high
uniform float uDepth;
uniform float uRepeats;
uniform vec2 uShape; // how much longer the surface is along u than along v

varying vec4 vTangent;

const float STEP = 1.0 / 128.0; // across the map

float height(vec2 uv)
{
    return texture2D(uHeights, uv).r;
}

void main()
{
    // The way up, and the ways in which the map's u and v run along the surface.
    vec3 up = normalize(vNormal);
    vec3 T = normalize(vTangent.xyz);
    vec3 B = vTangent.w * cross(up, T);

    vec2 uv = vUv * uShape * uRepeats;
    vec2 slope = vec2(height(uv + vec2(STEP, 0.0)), height(uv + vec2(0.0, STEP))) - height(uv);
    vec3 N = normalize(up - uDepth * (slope.x * T + slope.y * B));

    vec3 L = normalize(uLights[0].position - vPosition);
    vec3 H = normalize(L + normalize(uEye - vPosition));
    float lit = shadow(uShadowMaps[0], vShadow[0]);
    gl_FragColor = vec4(uColor * (ambient() + lit * diffuse(N, L)) + lit * blinnHighlight(N, H), 1.0);
}
