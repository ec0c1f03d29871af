package dev.sagan.plots;

/**
 * A finished drawing.
 *
 * @param svg can be put in a page as it is, or saved as a file
 * @param caption plain text that says how to read it
 */
public record Plot(String svg, String caption) {}
