package dev.weft.server;

import dev.weft.platform.http.Upload;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.AbstractHttpMessageConverter;
import org.springframework.stereotype.Component;

/** Sends every request body that is bound to a record through {@link StrictJson}. */
@Component
class RequestBodies extends AbstractHttpMessageConverter<Record> {

    private final StrictJson json = new StrictJson();

    RequestBodies() {
        super(MediaType.APPLICATION_JSON, new MediaType("application", "*+json"));
    }

    @Override
    protected boolean supports(Class<?> type) {
        return type.isRecord();
    }

    @Override
    protected Record readInternal(Class<? extends Record> type, HttpInputMessage request) throws IOException {
        return json.read(
                Upload.readAtMost(Upload.MAX_JSON_BYTES, request.getHeaders().getContentLength(), request.getBody()),
                type);
    }

    @Override
    protected boolean canWrite(@Nullable MediaType type) {
        return false;
    }

    @Override
    protected void writeInternal(Record reply, HttpOutputMessage response) {
        throw new UnsupportedOperationException("Replies are written by Spring's own converter");
    }
}
