// What the surface looks like before it is lit. This file too goes in front of every built-in shader.
// PAINTED: the vertices have colors. TEXTURED: a picture is wrapped round the mesh.

uniform vec3 uColor; // the surface's color times the light's

#ifdef PAINTED
varying vec3 vPaint;
#endif
#ifdef TEXTURED
varying vec2 vUv;
#endif

#ifdef VERTEX_SHADER

attribute vec3 aPosition;
attribute vec3 aNormal;
attribute vec2 aUv;
attribute vec3 aColor;
uniform vec3 uEye;
uniform mat4 uSight; // from `toEye` to clip coordinates

// Returns `toEye`. Projecting from the eye has no translation but in depth, so it comes free.
vec3 placeVertex()
{
    vec3 toEye = uEye - aPosition;
    gl_Position = uSight * vec4(toEye, 0.0);
    gl_Position.z += uSight[3].z;
#ifdef PAINTED
    vPaint = aColor;
#endif
#ifdef TEXTURED
    vUv = aUv;
#endif
    return toEye;
}

#else

uniform sampler2D uTexture;

// Multiplies a color by the paint and the picture.
vec3 surface(vec3 color)
{
#ifdef PAINTED
    color *= vPaint;
#endif
#ifdef TEXTURED
    color *= texture2D(uTexture, vUv).rgb;
#endif
    return color;
}

#endif
