package dev.corridor.console;

import dev.corridor.control.InForce;
import dev.corridor.control.Role;
import dev.corridor.control.User;
import dev.corridor.format.Words;
import dev.corridor.ledger.Audit;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record AuditPages(Pages pages, InForce inForce, Audit audit) {
    @GetMapping("/audit")
    ResponseEntity<String> audit(@RequestParam MultiValueMap<String, String> values) {
        Asked query = new Asked(values);
        List<Audit.Line> lines = audit.deeds(
                query.get("person", it -> it),
                query.get("from", time -> Words.from(Asked.zoned(time))),
                query.get("to", time -> Words.to(Asked.zoned(time))),
                query.get("cursor", Audit.Cursor::parse),
                Pages.ROWS + 1);
        return pages.show(
                "audit",
                new AuditSheet(
                        query,
                        lines.stream().limit(Pages.ROWS).toList(),
                        lines.size() > Pages.ROWS ? lines.get(Pages.ROWS - 1).cursor() : null,
                        inForce.settings().users().stream()
                                .filter(user -> user.may(Role.VIEWER))
                                .map(User::name)
                                .sorted()
                                .toList()));
    }
}
