import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import java.nio.file.Path;
import java.util.List;

/** Takes a store's folder, a folder of documents, and a question. */
public class Ask {
    public static void main(String[] arguments) {
        try (Model model = Model.load("english");
                Engram engram = Engram.openOrCreate(Path.of(arguments[0]), model)) {
            engram.ingest("default", List.of(Source.of(Path.of(arguments[1]))), false, System.err::println);
            engram.ask("default", arguments[2], AskOptions.DEFAULT)
                    .answers()
                    .forEach(answer -> System.out.println(answer.text()));
        }
    }
}
