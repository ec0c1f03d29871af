package dev.sagan.artifacts;

import static java.util.Objects.requireNonNullElse;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.Part;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/** One key of a bucket. */
record BucketObject(S3Client s3, S3Presigner presigner, String bucket, String key) {
    private static final int MOST_UPLOADS = 3;
    private static final int LARGEST_SINGLE_PUT = 1 << 20;
    private static final long SMALLEST_PART = 8L << 20;
    private static final long LARGEST_PART = 1L << 30;
    private static final int USUAL_PARTS = 100;
    private static final int PAST_THE_END = 416;
    private static final Duration ADDRESS_LIFE = Duration.ofHours(1);

    /** Returns once the object has been read back, and has the file's size and hash. Goes on with an upload that broke off. */
    void upload(Outgoing file) throws IOException {
        try {
            for (int uploads = 0; uploads < MOST_UPLOADS; uploads++) {
                if (file.blob().bytes() <= LARGEST_SINGLE_PUT) {
                    write(file.firstBytes(LARGEST_SINGLE_PUT));
                } else {
                    uploadInParts(file);
                }
                if (holds(file.blob())) {
                    return;
                }
            }
            delete();
        } catch (SdkException e) {
            throw failure(e);
        }
        throw new Damaged(key + " did not have its hash in the bucket, after " + MOST_UPLOADS + " uploads");
    }

    /** Reads all of it. */
    boolean holds(Blob blob) throws IOException {
        try {
            return s3.headObject(request -> request.bucket(bucket).key(key)).contentLength() == blob.bytes()
                    && VerifiedStream.matches(new ResumingStream(this::open, blob.bytes()), blob);
        } catch (NoSuchKeyException e) {
            return false;
        } catch (SdkException e) {
            throw failure(e);
        }
    }

    /** @throws FileNotFoundException only if the bucket says that it has no such bytes */
    InputStream open(long offset) throws IOException {
        try {
            return s3.getObject(request -> request.bucket(bucket).key(key).range("bytes=" + offset + "-"));
        } catch (SdkException e) {
            if (e instanceof NoSuchKeyException || (e instanceof S3Exception no && no.statusCode() == PAST_THE_END)) {
                throw new FileNotFoundException(
                        "s3://" + bucket + "/" + key + " is gone or cut short; restore it from a backup");
            }
            throw failure(e);
        }
    }

    void write(byte[] bytes) throws IOException {
        try {
            s3.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromBytes(bytes));
        } catch (SdkException e) {
            throw failure(e);
        }
    }

    /** Asks for all the rights that an upload in parts needs, and leaves nothing behind. */
    void checkWritable() throws IOException {
        try {
            String id = begin();
            unfinished();
            sentParts(id);
            abort(id);
        } catch (SdkException e) {
            throw failure(e);
        }
    }

    /** The parts of an unfinished upload are billed until then. */
    void abandonUploads() throws IOException {
        try {
            unfinished().forEach(this::abort);
        } catch (SdkException e) {
            throw failure(e);
        }
    }

    // A signed address is good for one part of this upload, so it is worthless once the upload is complete.
    private void uploadInParts(Outgoing file) throws IOException {
        long bytes = file.blob().bytes();
        long partBytes = Math.clamp(Math.ceilDiv(bytes, USUAL_PARTS), SMALLEST_PART, LARGEST_PART);
        Optional<String> earlier = unfinished().stream().findFirst();
        Map<Integer, Part> sent = earlier.map(this::sentParts).orElse(Map.of());
        String id = earlier.orElseGet(this::begin);
        List<CompletedPart> parts = new ArrayList<>();
        for (long offset = 0; offset < bytes; offset += partBytes) {
            int number = parts.size() + 1;
            long length = Math.min(partBytes, bytes - offset);
            Part there = sent.get(number);
            String tag = there != null && there.size() == length
                    ? there.eTag()
                    : file.send(address(id, number), offset, length);
            parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
        }
        s3.completeMultipartUpload(
                request -> request.bucket(bucket).key(key).uploadId(id).multipartUpload(upload -> upload.parts(parts)));
    }

    private String begin() {
        return s3.createMultipartUpload(request -> request.bucket(bucket).key(key))
                .uploadId();
    }

    private void abort(String id) {
        s3.abortMultipartUpload(request -> request.bucket(bucket).key(key).uploadId(id));
    }

    private void delete() {
        s3.deleteObject(request -> request.bucket(bucket).key(key));
    }

    private List<String> unfinished() {
        return s3.listMultipartUploads(request -> request.bucket(bucket).prefix(key)).uploads().stream()
                .filter(upload -> upload.key().equals(key))
                .map(MultipartUpload::uploadId)
                .toList();
    }

    private Map<Integer, Part> sentParts(String id) {
        return s3.listPartsPaginator(request -> request.bucket(bucket).key(key).uploadId(id)).parts().stream()
                .collect(Collectors.toMap(Part::partNumber, part -> part, (first, later) -> later));
    }

    private URI address(String id, int number) {
        return URI.create(presigner
                .presignUploadPart(request -> request.signatureDuration(ADDRESS_LIFE)
                        .uploadPartRequest(part ->
                                part.bucket(bucket).key(key).uploadId(id).partNumber(number)))
                .url()
                .toExternalForm());
    }

    private static IOException failure(SdkException cause) {
        return new IOException(
                cause instanceof S3Exception refused && refused.awsErrorDetails() != null
                        ? "it answered " + refused.statusCode() + ": "
                                + requireNonNullElse(refused.awsErrorDetails().errorMessage(), "no reason given")
                        : cause.getMessage(),
                cause);
    }
}
