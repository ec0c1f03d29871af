package dev.sagan.artifacts;

import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A blob in a bucket or on the Hub. */
record DistantCopy(Blob blob, String place, ResumingStream.Source source) {
    /** Its reads throw {@link StoreUnavailable}, unless the place answers that the blob is gone. */
    InputStream open(long offset) {
        return new FilterInputStream(
                new ResumingStream(position -> source.open(offset + position), Math.max(0, blob.bytes() - offset))) {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] buffer, int start, int length) throws IOException {
                try {
                    return super.read(buffer, start, length);
                } catch (FileNotFoundException e) {
                    throw e;
                } catch (IOException e) {
                    throw new StoreUnavailable(place, e);
                }
            }
        };
    }

    InputStream openVerified() {
        return new VerifiedStream(
                open(0), blob, "the file " + blob.sha256() + " in " + place + " is damaged; restore it from a backup");
    }
}
