package dev.sagan.artifacts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class ResumingStreamTest {
    private static final byte[] FILE = "0123456789".getBytes(UTF_8);

    private final List<Long> offsets = new ArrayList<>();

    @Test
    void goesOnFromWhereEachConnectionEnded() throws IOException {
        try (var in = new ResumingStream(offset -> part(offset, 2), FILE.length)) {
            assertThat(in.readAllBytes()).isEqualTo(FILE);
        }
        assertThat(offsets).containsExactly(0L, 2L, 4L, 6L, 8L);
    }

    @Test
    void hangsUpOnAConnectionThatSendsNothing() throws IOException {
        Semaphore closed = new Semaphore(0);
        InputStream silent = new InputStream() {
            @Override
            public int read() {
                closed.acquireUninterruptibly();
                return -1;
            }

            @Override
            public void close() {
                closed.release();
            }
        };
        Iterator<InputStream> connections =
                List.of(silent, part(0, FILE.length)).iterator();

        try (var in = new ResumingStream(offset -> connections.next(), FILE.length, Duration.ofMillis(20))) {
            assertThat(in.readAllBytes()).isEqualTo(FILE);
        }
    }

    @Test
    void givesUpWhenTriesBringNothing() {
        var in = new ResumingStream(offset -> part(offset, offset == 0 ? 4 : 0), FILE.length);

        assertThatIOException().isThrownBy(in::readAllBytes).withMessage("the transfer broke off after 4 of 10 bytes");
        assertThat(offsets).containsExactly(0L, 4L, 4L);
    }

    private InputStream part(long offset, int length) {
        offsets.add(offset);
        return new ByteArrayInputStream(FILE, (int) offset, length);
    }
}
