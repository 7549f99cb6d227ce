// Phong shading. A blend of unit normals is shorter than 1, so its length is divided out again.

varying vec3 vToEye;
varying vec3 vNormal;

void main()
{
    gl_FragColor = vec4(surface(uColor) * phong(vToEye, vNormal, shrink(vNormal)), 1.0);
}
