package dev.sagan.compute.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.platform.Texts;

/** Pieces of shell script. */
public final class Scripts {
    /** Defines {@code enter DIR}, which fails if there is no such folder, and ends the script if it cannot tell. */
    public static final String ENTER = """
            enter() {
                cd "$1" 2>/dev/null && return
                said=$(LC_ALL=C ls -d "$1/." 2>&1)
                case $said in *'No such file'*) return 1 ;; esac
                echo "$said" >&2
                exit 1
            }
            """;

    private Scripts() {}

    /** One word for a path on the machine. A relative one is under the home folder there. */
    public static String path(String path) {
        return path.startsWith("/")
                ? Texts.shellWord(path)
                : "\"$HOME\"/" + Texts.shellWord(path.replaceFirst("^~(/|$)", ""));
    }

    /**
     * The same script as one line of ASCII with no single quote, exclamation mark or double backslash, which every
     * login shell and locale hands on unchanged.
     */
    static String armoured(String script) {
        StringBuilder format = new StringBuilder(" ");
        for (byte next : script.getBytes(UTF_8)) {
            boolean plain = next >= ' ' && next <= '~' && "'\"\\`$%!".indexOf(next) < 0;
            format.append(plain ? Character.toString(next) : "\\%03o".formatted(next & 0xff));
        }
        return "eval \"$(printf \"" + format + "\")\"";
    }
}
