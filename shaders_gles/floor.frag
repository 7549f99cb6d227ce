// The pool of light that the object stands in.

varying vec4 vColor;

void main()
{
    gl_FragColor = vec4(vColor.rgb, 1.0);
}
