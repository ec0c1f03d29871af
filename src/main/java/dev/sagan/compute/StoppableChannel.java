package dev.sagan.compute;

import dev.sagan.compute.backend.Channel;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Ends a long upload once its job is stopped, as its machine may bill meanwhile. */
record StoppableChannel(Channel channel, BooleanSupplier isStopped) implements Channel {
    private static final long BYTES_BETWEEN_LOOKS = 8 << 20;

    @Override
    public OutputStream write(String path) throws IOException {
        return new FilterOutputStream(channel.write(path)) {
            private long untilNextLook;

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (untilNextLook <= 0) {
                    requireWanted();
                    untilNextLook = BYTES_BETWEEN_LOOKS;
                }
                out.write(bytes, offset, length);
                untilNextLook -= length;
            }
        };
    }

    @Override
    public void writeSecret(String path, String text) throws IOException {
        requireWanted();
        channel.writeSecret(path, text);
    }

    @Override
    public Optional<InputStream> read(String path, long offset) throws IOException {
        return channel.read(path, offset);
    }

    @Override
    public Optional<String> send(String path, URI address, long offset, long length) throws IOException {
        return channel.send(path, address, offset, length);
    }

    @Override
    public long size(String path) throws IOException {
        return channel.size(path);
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return channel.list(folder);
    }

    @Override
    public void requireRoom(long bytes) throws IOException {
        channel.requireRoom(bytes);
    }

    @Override
    public String location() {
        return channel.location();
    }

    private void requireWanted() throws IOException {
        if (isStopped.getAsBoolean()) {
            throw new IOException("The job was stopped while its files were sent.");
        }
    }
}
