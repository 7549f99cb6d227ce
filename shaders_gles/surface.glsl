// What the surface looks like before it is lit. This file too goes in front of every built-in shader.
// PAINTED: the vertices have colors. TEXTURED: a picture is wrapped round the mesh.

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
uniform mat4 uModelViewProjection;

void placeVertex()
{
    gl_Position = uModelViewProjection * vec4(aPosition, 1.0);
#ifdef PAINTED
    vPaint = aColor;
#endif
#ifdef TEXTURED
    vUv = aUv;
#endif
}

#else

uniform sampler2D uTexture;

vec3 surface()
{
    vec3 color = uColor;
#ifdef PAINTED
    color *= vPaint;
#endif
#ifdef TEXTURED
    color *= texture2D(uTexture, vUv).rgb;
#endif
    return color;
}

#endif
