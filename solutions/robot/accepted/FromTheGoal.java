import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.Arrays;

/** Works upwards from the last row: the best sum from each cell to the goal. O(rows * columns). */
public class FromTheGoal {
  private static final int UNREACHABLE = -1_000_000_000;

  private static int[] ascend(int[] below, int[] values) {
    int[] best = new int[values.length];
    int goingLeft = UNREACHABLE;
    for (int column = 0; column < values.length; column++) {
      goingLeft = values[column] + Math.max(goingLeft, below[column]);
      best[column] = goingLeft;
    }
    int goingRight = UNREACHABLE;
    for (int column = values.length - 1; column >= 0; column--) {
      goingRight = values[column] + Math.max(goingRight, below[column]);
      best[column] = Math.max(best[column], goingRight);
    }
    return best;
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
    int[][] values = new int[rows][columns];
    for (int[] row : values) {
      for (int column = 0; column < columns; column++) row[column] = next(input);
    }
    int[] best = new int[columns];
    Arrays.fill(best, 0, columns - 1, UNREACHABLE);
    for (int row = rows - 1; row >= 0; row--) best = ascend(best, values[row]);
    System.out.println(best[0]);
  }
}
