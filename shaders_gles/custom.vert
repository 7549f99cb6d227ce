// The vertex shader of a scene that names only a fragment shader. It works in stage coordinates.

attribute vec3 aPosition;
attribute vec3 aNormal;
attribute vec2 aUv;
attribute vec3 aColor;

uniform mat4 uModelViewProjection;
uniform mat4 uModel;
uniform mat3 uNormalMatrix;

varying vec3 vPosition;
varying vec3 vNormal;
varying vec2 vUv;
varying vec3 vColor;

void main()
{
    gl_Position = uModelViewProjection * vec4(aPosition, 1.0);
    vPosition = (uModel * vec4(aPosition, 1.0)).xyz;
    vNormal = uNormalMatrix * aNormal;
    vUv = aUv;
    vColor = aColor;
}
