package dev.corridor.api;

import dev.corridor.control.Descriptions;
import dev.corridor.format.Json;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
public final class DescriptionsApi {
    @GetMapping(path = "/api/openapi.json", produces = "application/json")
    public byte[] api() {
        return Json.write(Descriptions.api()).bytes();
    }

    @GetMapping(path = "/api/corridor.schema.json", produces = "application/json")
    public byte[] configuration() {
        return Json.write(Descriptions.configuration()).bytes();
    }
}
