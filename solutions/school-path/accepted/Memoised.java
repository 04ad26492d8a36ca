import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

/** Recurses from home and remembers each cell's paths to the school. O(columns * rows). */
public class Memoised {
  private static final int MODULUS = 1_000_000_007;

  private static int columns;
  private static int rows;
  private static Integer[][] known;

  private static int pathsFrom(int x, int y) {
    if (x > columns || y > rows) return 0;
    if (known[x][y] == null) known[x][y] = (pathsFrom(x + 1, y) + pathsFrom(x, y + 1)) % MODULUS;
    return known[x][y];
  }

  private static int next(StreamTokenizer input) throws IOException {
    input.nextToken();
    return (int) input.nval;
  }

  public static void main(String[] arguments) throws IOException {
    StreamTokenizer input = new StreamTokenizer(new InputStreamReader(System.in));
    columns = next(input);
    rows = next(input);
    known = new Integer[columns + 1][rows + 1];
    known[columns][rows] = 1;
    for (int puddles = next(input); puddles > 0; puddles--) known[next(input)][next(input)] = 0;
    System.out.println(pathsFrom(1, 1));
  }
}
