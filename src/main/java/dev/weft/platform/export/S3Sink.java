package dev.weft.platform.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.weft.platform.device.DeviceHttp;
import dev.weft.platform.device.DeviceHttp.Reply;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Tls;
import dev.weft.platform.site.SettingChecks;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.RequestBody;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;
import software.amazon.awssdk.identity.spi.AwsSessionCredentialsIdentity;

/**
 * Stores each batch of entries as one S3 object. The object is named after its first entry, so sending a batch again
 * overwrites it and leaves no duplicate.
 */
@Component
@ConditionalOnProperty("weft.audit.s3.url")
class S3Sink implements AuditSink {
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("yyyy/MM/dd").withZone(ZoneOffset.UTC);

    /**
     * @param url the bucket's URL, including any key prefix
     * @param sessionToken needed only with temporary credentials
     */
    @ConfigurationProperties(value = "weft.audit.s3", ignoreUnknownFields = false)
    record Bucket(
            @Nullable String url,
            @DefaultValue("us-east-1") String region,
            @Nullable String accessKey,
            @Nullable String secretKey,
            @Nullable String sessionToken,
            @DefaultValue("5m") Duration every,
            @DefaultValue Tls tls) {
        Bucket {
            if (url != null) {
                SettingChecks.required(accessKey, "weft.audit.s3.access-key");
                SettingChecks.required(secretKey, "weft.audit.s3.secret-key");
            }
        }

        @Override
        public String toString() {
            return "Bucket[" + url + "]";
        }
    }

    private final Bucket bucket;
    private final DeviceHttp http;
    private final AwsCredentialsIdentity credentials;

    S3Sink(Bucket bucket) {
        this.bucket = bucket;
        this.http = new DeviceHttp("The audit trail's bucket", requireNonNull(bucket.url()), bucket.tls());
        this.credentials = bucket.sessionToken() == null
                ? AwsCredentialsIdentity.create(bucket.accessKey(), bucket.secretKey())
                : AwsSessionCredentialsIdentity.create(bucket.accessKey(), bucket.secretKey(), bucket.sessionToken());
    }

    @Override
    public String name() {
        return "s3";
    }

    @Override
    public Duration every() {
        return bucket.every();
    }

    @Override
    public void send(List<AuditFeed.Line> lines) {
        AuditFeed.Line first = lines.get(0);
        HttpUrl url = http.url(DAY.format(first.entry().at()) + "/" + first.position() + ".jsonl")
                .build();
        byte[] body = AuditFeed.asJsonLines(lines);
        Request.Builder request = new Request.Builder().url(url).put(RequestBody.create(body, null));
        sign(url, body).forEachHeader((name, values) -> request.header(name, values.get(0)));
        Reply reply = http.send(request, TIMEOUT);
        if (!reply.isSuccess()) {
            // Only the error code is reported, because the rest of the reply repeats the access key and the
            // signature.
            throw new DeviceUnavailable("The bucket answered " + reply.status() + " "
                    + Pattern.compile("(?<=<Code>)\\w+")
                            .matcher(reply.body())
                            .results()
                            .map(MatchResult::group)
                            .collect(joining()));
        }
    }

    /** Signs the request. It includes Content-MD5, which a bucket with Object Lock requires. */
    private SdkHttpRequest sign(HttpUrl url, byte[] body) {
        SdkHttpRequest unsigned = SdkHttpRequest.builder()
                .method(SdkHttpMethod.PUT)
                .uri(url.uri())
                .putHeader("Content-Type", "application/x-ndjson")
                .putHeader("Content-MD5", ByteString.of(body).md5().base64())
                .build();
        return AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(credentials)
                        .request(unsigned)
                        .payload(ContentStreamProvider.fromByteArray(body))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, bucket.region())
                        .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                        .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false))
                .request();
    }
}
