import java.sql.DriverManager;

public class Database {
    public static void main(String[] arguments) throws Exception {
        try (var connection = DriverManager.getConnection("jdbc:h2:mem:")) {
            var statement = connection.createStatement();
            statement.execute("create table item(id int primary key, name varchar(9))");
            statement.execute("insert into item values (1, 'tea')");
            var rows = statement.executeQuery("select upper(name) from item");
            rows.next();
            System.out.println(rows.getString(1));
        }
    }
}
