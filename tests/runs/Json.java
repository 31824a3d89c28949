import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;

public class Json {
    public record Order(String name, List<Integer> amounts) {}

    public static void main(String[] arguments) throws Exception {
        ObjectMapper mapper = new ObjectMapper();
        String text = mapper.writeValueAsString(new Order("tea", List.of(1, 2)));
        System.out.println(text + mapper.readValue(text, Order.class) + mapper.readTree(text));
    }
}
