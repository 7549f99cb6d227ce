// Blinn and Newell, "Texture and Reflection in Computer Generated Images", 1976: a mirror shows whatever lies in
// the reflected direction. If the surroundings are far off, one panorama holds the answer for every direction.

#include "lighting.glsl"
#include "surface.glsl"

uniform sampler2D uPanorama; // all the way round from left to right, and from straight down to straight up
uniform vec3 uMetal;
uniform float uPolish;

const float PI = 3.14159265;

vec3 surroundings(vec3 R)
{
    vec2 angles = vec2(atan(R.x, R.z) / 2.0, asin(0.999 * R.y));
    // Where the panorama's ends meet the angle jumps, and the GPU would pick its blurriest mipmap.
    float sharpen = abs(angles.x) > 1.52 ? -9.0 : 0.0;
    return texture2D(uPanorama, 0.5 + angles / PI, sharpen).rgb;
}

void main()
{
    vec3 N = normalize(vNormal);
    vec3 L = normalize(uLights[0].position - vPosition);
    vec3 V = normalize(uEye - vPosition);
    vec3 R = reflect(-V, N);

    // The lamp is not in the panorama, so its own mirror image is added.
    float lit = shadow(uShadowMaps[0], vShadow[0]);
    vec3 mirror = surroundings(R) + lit * smoothstep(0.985, 0.995, dot(R, L));
    vec3 matte = ambient() + lit * diffuse(N, L);
    gl_FragColor = vec4(uMetal * mix(matte, mirror, uPolish), 1.0);
}
