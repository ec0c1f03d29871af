package dev.sagan.writeups;

final class Lines {
    private Lines() {}

    /** The line, from 1, of the character at this offset. */
    static int at(String text, int offset) {
        return 1
                + (int) text.chars()
                        .limit(offset)
                        .filter(character -> character == '\n')
                        .count();
    }
}
