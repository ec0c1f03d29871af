package dev.sagan.artifacts;

import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;

/**
 * A file that an input may be made of.
 *
 * @param version changes whenever its bytes do
 */
public record SourceFile(String path, long bytes, String version, Opener opener) {
    public interface Opener {
        InputStream open() throws IOException;
    }

    /** Closing it fails unless what was read has the hash. */
    static InputStream checked(InputStream in, MessageDigest digest, String hash, String path) {
        return new DigestInputStream(in, digest) {
            @Override
            public void close() throws IOException {
                super.close();
                if (!HexFormat.of().formatHex(getMessageDigest().digest()).equals(hash)) {
                    throw new IOException(path + " does not have the hash that its source lists");
                }
            }
        };
    }
}
