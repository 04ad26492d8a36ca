import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.Arrays;

/** Climbs from the goal and remembers each cell's paths from the start. O(rows * columns). */
public class Uphill {
  private static final int UNKNOWN = -1;
  private static final int[][] STEPS = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

  private static int[][] heights; // Inside a border of zeros, which no climb enters.
  private static int[][] known;

  private static int pathsTo(int row, int column) {
    if (known[row][column] != UNKNOWN) return known[row][column];
    int paths = 0;
    for (int[] step : STEPS) {
      int fromRow = row + step[0];
      int fromColumn = column + step[1];
      if (heights[fromRow][fromColumn] > heights[row][column]) {
        paths += pathsTo(fromRow, fromColumn);
      }
    }
    return known[row][column] = paths;
  }

  private static int next(StreamTokenizer input) throws IOException {
    input.nextToken();
    return (int) input.nval;
  }

  public static void main(String[] arguments) throws IOException {
    StreamTokenizer input =
        new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    int rows = next(input);
    int columns = next(input);
    heights = new int[rows + 2][columns + 2];
    known = new int[rows + 2][columns + 2];
    for (int row = 1; row <= rows; row++) {
      for (int column = 1; column <= columns; column++) heights[row][column] = next(input);
      Arrays.fill(known[row], UNKNOWN);
    }
    known[1][1] = 1;
    System.out.println(pathsTo(rows, columns));
  }
}
