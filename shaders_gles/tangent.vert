// As phong.vert, for a fragment shader that also wants to know which way the texture runs on the surface.

#include "lighting.glsl"
#include "vertex.glsl"

attribute vec4 aTangent;

varying vec4 vTangent; // u grows along xyz, and v along w * cross(normal, xyz)

void main()
{
    placeVertex();
    vTangent = vec4(uNormalMatrix * aTangent.xyz, aTangent.w);
}
