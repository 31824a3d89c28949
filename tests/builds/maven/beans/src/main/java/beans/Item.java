package beans;

@lombok.Value
public class Item {
    base.Price price;
}
