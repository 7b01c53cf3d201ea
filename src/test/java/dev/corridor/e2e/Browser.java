package dev.corridor.e2e;

import dev.corridor.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The machine's own Chromium. A test that needs it is skipped where there is none. */
final class Browser implements AutoCloseable {
    final ChromeDriver driver;
    private final String base;

    Browser(HubProcess hub) {
        base = "http://127.0.0.1:" + hub.httpPort;
        ChromeOptions options = new ChromeOptions()
                .setBinary(Programs.find("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1440,1000");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Programs.find("chromedriver"))
                        .build(),
                options);
    }

    Browser open(String path) {
        driver.get(base + path);
        return this;
    }

    Browser signIn(String role) {
        find("//input[@name='username']").sendKeys(role);
        find("//input[@name='password']").sendKeys("password-of-" + role);
        return click("//button[@type='submit']");
    }

    WebElement find(String xpath) {
        Eventually.until(
                "the page to show " + xpath,
                () -> !driver.findElements(By.xpath(xpath)).isEmpty());
        return driver.findElement(By.xpath(xpath));
    }

    /** A page that redraws itself may replace the element between finding and clicking. */
    Browser click(String xpath) {
        Eventually.until("a click on " + xpath, () -> {
            try {
                driver.findElement(By.xpath(xpath)).click();
                return true;
            } catch (WebDriverException notYet) {
                return false;
            }
        });
        return this;
    }

    void photograph(String name) throws IOException {
        Files.write(
                Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
                driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() throws IOException {
        try {
            photograph("last");
        } finally {
            driver.quit();
        }
    }
}
