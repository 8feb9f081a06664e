import { expect, test } from 'vitest';
import { outlineOf } from '../support.js';

const SPRING = 'import org.springframework.ai.tool.annotation.Tool;';
const SDK = 'import io.modelcontextprotocol.spec.McpSchema.Tool;';

test.each([
  ['spring-ai-starter-mcp-server-webmvc', ['count()']],
  ['spring-ai-starter-mcp-client', []],
])("Spring's @Tool in a project that depends on %s", async (dependency, served) => {
  const files = {
    'pom.xml': `<artifactId>${dependency}</artifactId>`,
    'Birds.java': `${SPRING}\nclass Birds { @Tool void count() {} }`,
  };
  expect(await outlineOf(files)).toEqual(served);
});

test("reads Spring's annotations in Kotlin", async () => {
  const text = `${SPRING}
@Service
class Birds(private val ledger: Ledger) {
    @Tool(name = "count_birds", description = "Counts.")
    fun count(@ToolParam(description = "Its name.") bird: String, @ToolParam(required = false) hue: String?): Int = 0
}
`;
  expect(await outlineOf({ 'Birds.kt': text })).toEqual(['count_birds(bird, hue?)']);
});

test("another framework's annotation gives only what it states", async () => {
  const text = 'class Birds {\n@McpTool(name = "count") void count(String bird) {}\n@McpTool void ringBird() {}\n}';
  expect(await outlineOf({ 'Birds.java': text })).toEqual(['count(unknown)', 'unresolved Birds.java:3']);
});

test('reads the tools that Spring and Quarkus are given by code', async () => {
  const text = `import io.quarkiverse.mcp.server.ToolManager;
class Birds {
  record Query(String bird) {}
  Object count() { return FunctionToolCallback.builder("count", this::run).description("Counts.").inputType(Query.class).build(); }
  void start() { toolManager.newTool("ring").register(); }
}`;
  expect(await outlineOf({ 'Birds.java': text })).toEqual(['count(bird)', 'ring(unknown)']);
});

test('reads a schema from the resources, and from a tree of Jackson', async () => {
  const files = {
    'src/main/resources/schemas/count.json': '{"properties": {"bird": {"type": "string"}}, "required": ["bird"]}',
    'src/main/java/Birds.java': `${SDK}
class Birds {
  static String load(String name) throws Exception {
    try (var stream = Birds.class.getResourceAsStream("/schemas/" + name + ".json")) { return new String(stream.readAllBytes(), UTF_8); }
  }
  List<Tool> all() {
    ObjectNode schema = mapper.createObjectNode().put("type", "object");
    schema.putObject("properties").putObject("ring").put("type", "integer");
    schema.putArray("required").add("ring");
    return List.of(new Tool("count", "Counts.", load("count")), new Tool("ring", "Rings.", schema.toString()));
  }
}`,
  };
  expect(await outlineOf(files)).toEqual(['count(bird)', 'ring(ring)']);
});

test("a map that goes to a library's helper is incomplete", async () => {
  const text = `${SDK}
class Birds {
  Tool count() {
    var properties = new HashMap<String, Object>(Map.of("bird", Map.of("type", "string")));
    Vendor.addPagingProperties(properties);
    return Tool.builder("count", Map.of("type", "object", "properties", properties)).build();
  }
}`;
  expect(await outlineOf({ 'Birds.java': text })).toEqual(['count(bird?, …)']);
});

test('a name and a schema come through the constructor of a base class', async () => {
  const files = {
    'a/BaseTool.java': `package a; ${SDK}
public abstract class BaseTool {
  private final String name;
  BaseTool(String name) { this.name = name; }
  abstract String schema();
  Tool tool() { return new Tool(name, "Of birds.", schema()); }
}`,
    'a/Count.java': `package a;
public class Count extends BaseTool {
  Count() { super("count"); }
  String schema() { return "{\\"properties\\": {\\"bird\\": {}}}"; }
}`,
  };
  expect(await outlineOf(files)).toEqual(['count(bird?)']);
});

test("follows a Kotlin project's own builder", async () => {
  const text = `class Inputs {
    private val properties = mutableMapOf<String, JsonObject>()
    var isStrict = false

    fun text(name: String) {
        properties[name] = buildJsonObject { put("type", "string") }
    }

    fun build() = ToolSchema(JsonObject(properties), if (isStrict) listOf("bird") else null)
}

fun inputs(block: Inputs.() -> Unit): ToolSchema {
    val builder = Inputs()
    builder.block()
    return builder.build()
}

object Count {
    val inputs = inputs {
        isStrict = true
        text("bird")
    }
}

fun main() {
    server.addTool("count", "Counts.", Count.inputs) { count() }
}
`;
  expect(await outlineOf({ 'Main.kt': text })).toEqual(['count(bird)']);
});

test("a library's helper within buildJsonObject leaves the inputs incomplete", async () => {
  const text = `fun main() {
    server.addTool("count", "Counts.", ToolSchema(buildJsonObject { stringField("bird") })) { count() }
    server.addTool(nameOf<Ring>(), "Rings.") { ring() }
}
`;
  expect(await outlineOf({ 'Main.kt': text })).toEqual(['count(…)', 'unresolved Main.kt:3']);
});

test('an abstract Kotlin class adds the tools of its subclasses, and none of its own', async () => {
  const text = `abstract class BaseTool {
    abstract val name: String

    fun addTo(server: Server) {
        server.addTool(name, "Of birds.") { call() }
    }
}

class Count : BaseTool() {
    override val name = "count"
}
`;
  expect(await outlineOf({ 'Count.kt': text })).toEqual(['count()']);
});

test('the tools that Spring passes on from other servers are unresolved', async () => {
  const text = `class Config {
  @Bean Object upstream(List<McpSyncClient> clients) { return new SyncMcpToolCallbackProvider(clients); }
}`;
  expect(await outlineOf({ 'Config.java': text })).toEqual(['unresolved Config.java:2']);
});

test.each([
  [
    'A.kt',
    'fun all() = mapOf("count" to "bird").map { (name, key) -> mapOf("name" to name, "inputSchema" to mapOf("properties" to mapOf(key to mapOf("type" to "string")))) }\n',
  ],
  [
    'A.java',
    'class A { void all() { Map.of("count", "bird").forEach((name, key) -> Map.of("name", name, "inputSchema", Map.of("properties", Map.of(key, Map.of())))); } }',
  ],
])('a loop over a map in %s gives each key with its value', async (file, text) => {
  expect(await outlineOf({ [file]: text })).toEqual(['count(bird?)']);
});
