package dev.weft.core.isolation;

import java.util.List;
import org.springframework.stereotype.Component;

/** The site's isolation domains. */
@Component
public record IsolationDomains(List<NodeAttachment> attachments) {}
