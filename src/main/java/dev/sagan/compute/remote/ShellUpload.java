package dev.sagan.compute.remote;

import dev.sagan.platform.Sha256;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.HexFormat;

/**
 * A file on its way to a machine. It is sent in pieces to a draft, which takes the file's name once all of it has
 * arrived. Pieces that an earlier transfer left there are compared by hash, and not sent again.
 */
final class ShellUpload extends OutputStream {
    private static final int BLOCK_BYTES = 1 << 16;
    private static final int PIECE_BYTES = 128 * BLOCK_BYTES;
    private static final int MOST_SENDS = 3;
    private static final String RENAME =
            "if [ -L \"$name\" ] || [ -d \"$name\" ]; then rm -rf \"$name\" || exit; fi; mv -f \"$draft\" \"$name\"";
    private static final String TAKE_OVER = """
            if [ -L "$draft" ]; then rm "$draft" || exit; fi
            if [ ! -e "$draft" ] && [ -f "$name" ] && [ ! -L "$name" ]; then mv "$name" "$draft" || exit; fi
            if [ -f "$draft" ]; then echo found; fi
            """;

    /** Runs a script in the file's folder, with {@code name} and {@code draft} set. */
    interface Folder {
        String run(String script, byte[] input) throws IOException;
    }

    private final Folder folder;
    private final ByteArrayOutputStream piece = new ByteArrayOutputStream();
    private long sent;
    private boolean isResuming;
    private boolean open = true;

    ShellUpload(Folder folder) {
        this.folder = folder;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!open) {
            throw new IOException("The transfer has ended.");
        }
        int taken = 0;
        while (taken < length) {
            int count = Math.min(length - taken, PIECE_BYTES - piece.size());
            piece.write(bytes, offset + taken, count);
            taken += count;
            if (piece.size() == PIECE_BYTES) {
                open = false;
                passPiece();
                open = true;
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (open) {
            open = false;
            send(piece.toByteArray(), RENAME);
        }
    }

    private void passPiece() throws IOException {
        byte[] bytes = piece.toByteArray();
        if (sent == 0) {
            isResuming = !folder.run(TAKE_OVER, new byte[0]).isEmpty();
        }
        isResuming = isResuming && isThere(bytes);
        for (int sends = 1; !isResuming; sends++) {
            try {
                send(bytes, "");
                break;
            } catch (IOException e) {
                if (sends == MOST_SENDS || e instanceof InterruptedIOException) {
                    throw e;
                }
            }
        }
        sent += bytes.length;
        piece.reset();
    }

    private boolean isThere(byte[] bytes) throws IOException {
        String script = "tail -c +" + (sent + 1) + " \"$draft\" | head -c " + bytes.length
                + " | if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi";
        return folder.run(script, new byte[0])
                .startsWith(HexFormat.of().formatHex(Sha256.newDigest().digest(bytes)));
    }

    // A piece is written at its own place, so that sending it twice does no harm. dd cuts the draft off there.
    private void send(byte[] bytes, String afterwards) throws IOException {
        String input = bytes.length == 0 ? "true" : "head -c " + bytes.length;
        String write = sent == 0
                ? "rm -f \"$draft\"; " + input + " >\"$draft\" || exit\n"
                : requireSize("-ge", sent) + "said=$(" + input + " | dd of=\"$draft\" bs=" + BLOCK_BYTES + " seek="
                        + sent / BLOCK_BYTES + " 2>&1) || { echo \"$said\" | head -n 1 >&2; exit 1; }\n";
        folder.run(write + requireSize("-eq", sent + bytes.length) + afterwards, bytes);
    }

    private static String requireSize(String comparison, long bytes) {
        return "set -- $(ls -dn \"$draft\")\n[ \"${5-0}\" " + comparison + " " + bytes
                + " ] || { echo \"only part of $name arrived\" >&2; exit 1; }\n";
    }
}
