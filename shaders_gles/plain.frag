// One flat color: the wireframe's, and the panel's.
// The shadow maps use it too, and finish.frag then puts its own in.

uniform vec4 uPen;

void main()
{
    gl_FragColor = uPen;
}
