// The wireframe: pale lines through which the shading still shows.

void main()
{
    gl_FragColor = vec4(1.0, 1.0, 1.0, 0.5);
}
