package dev.sagan.artifacts;

import dev.sagan.plans.InputSource;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3Configuration;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/** Talks to an S3 server. It is told everything, so the SDK looks in no profile and asks no metadata service. */
public final class BucketClient implements AutoCloseable {
    private static final Duration LONGEST_CALL = Duration.ofMinutes(10);

    private final S3Client s3;
    private final S3Presigner presigner;

    public BucketClient(URI endpoint, String region, String keyId, String key, @Nullable String sessionToken) {
        var credentials = StaticCredentialsProvider.create(
                sessionToken == null
                        ? AwsBasicCredentials.create(keyId, key)
                        : AwsSessionCredentials.create(keyId, key, sessionToken));
        ProfileFile noProfiles = ProfileFile.aggregator().build();
        s3 = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder().socketTimeout(ResumingStream.LONGEST_STALL))
                .endpointOverride(endpoint)
                .forcePathStyle(true)
                .region(Region.of(region))
                .defaultsMode(DefaultsMode.STANDARD)
                // Not every S3 server knows the newer checksums, and Sagan compares hashes itself.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .credentialsProvider(credentials)
                .overrideConfiguration(configuration ->
                        configuration.defaultProfileFile(noProfiles).apiCallAttemptTimeout(LONGEST_CALL))
                .build();
        presigner = S3Presigner.builder()
                .endpointOverride(endpoint)
                .region(Region.of(region))
                .credentialsProvider(credentials)
                .dualstackEnabled(false)
                .fipsEnabled(false)
                .disableS3ExpressSessionAuth(true)
                .serviceConfiguration(S3Configuration.builder()
                        .pathStyleAccessEnabled(true)
                        .profileFile(noProfiles)
                        .build())
                .build();
    }

    BucketObject object(String bucket, String key) {
        return new BucketObject(s3, presigner, bucket, key);
    }

    /** The objects whose keys start with the source's path. */
    public List<SourceFile> list(InputSource.Bucket source) throws IOException {
        try {
            return s3
                    .listObjectsV2Paginator(
                            request -> request.bucket(source.bucket()).prefix(source.path()))
                    .contents()
                    .stream()
                    .filter(object -> !object.key().endsWith("/"))
                    .map(object -> new SourceFile(
                            object.key(),
                            object.size(),
                            object.eTag() + object.lastModified(),
                            () -> new ResumingStream(offset -> open(source.bucket(), object, offset), object.size())))
                    .toList();
        } catch (SdkException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Fails if the object has been replaced since it was listed, so that no file is made of two versions. */
    private InputStream open(String bucket, S3Object object, long offset) throws IOException {
        try {
            return s3.getObject(request -> request.bucket(bucket)
                    .key(object.key())
                    .ifMatch(object.eTag())
                    .range("bytes=" + offset + "-"));
        } catch (SdkException e) {
            throw new IOException(object.key() + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        s3.close();
        presigner.close();
    }
}
