package dev.weft.assurance.telemetry.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import dev.weft.assurance.telemetry.ExportAdmission;
import dev.weft.assurance.telemetry.Receiver;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.http.Upload;
import dev.weft.platform.web.OpenRoutes;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The route that OTLP exporters call. Its credential is a telemetry key, not a JWT. */
@RestController
class OtlpController {
    private static final String PATH = "/v1/metrics";

    @Configuration(proxyBeanMethods = false)
    static class Security {
        @Bean
        @Order(0)
        SecurityFilterChain otlpChain(HttpSecurity http) throws Exception {
            return OpenRoutes.chain(http, PATH);
        }
    }

    private final ExportAdmission exports;

    OtlpController(ExportAdmission exports) {
        this.exports = exports;
    }

    @PostMapping(
            path = PATH,
            consumes = {MediaType.APPLICATION_PROTOBUF_VALUE, MediaType.APPLICATION_JSON_VALUE})
    ResponseEntity<byte[]> export(HttpServletRequest request) throws IOException {
        boolean json = MediaType.APPLICATION_JSON.includes(MediaType.parseMediaType(request.getContentType()));
        ExportMetricsServiceResponse reply = take(request, json);
        return ResponseEntity.ok()
                .contentType(json ? MediaType.APPLICATION_JSON : MediaType.APPLICATION_PROTOBUF)
                .body(json ? JsonFormat.printer().print(reply).getBytes(UTF_8) : reply.toByteArray());
    }

    private ExportMetricsServiceResponse take(HttpServletRequest request, boolean json) throws IOException {
        boolean packed = "gzip".equalsIgnoreCase(request.getHeader(HttpHeaders.CONTENT_ENCODING));
        Upload.requireAtMost(Receiver.MAX_BYTES, request.getContentLengthLong());
        try {
            return exports.take(
                    () -> packed ? new GZIPInputStream(request.getInputStream()) : request.getInputStream(),
                    json ? OtlpController::fromJson : ExportMetricsServiceRequest::parseFrom,
                    request.getHeader(HttpHeaders.AUTHORIZATION),
                    request.getRemoteAddr());
        } catch (InvalidProtocolBufferException | ZipException | EOFException malformed) {
            throw new Refusal(
                    Problem.MALFORMED_REQUEST,
                    "The body is not a valid OTLP export: "
                            + DeviceText.shorten(String.valueOf(malformed.getMessage())));
        }
    }

    private static ExportMetricsServiceRequest fromJson(byte[] body) throws InvalidProtocolBufferException {
        ExportMetricsServiceRequest.Builder export = ExportMetricsServiceRequest.newBuilder();
        JsonFormat.parser().ignoringUnknownFields().merge(new String(body, UTF_8), export);
        return export.build();
    }
}
