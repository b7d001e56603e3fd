// A Nim bot to start from. Change chooseMove, and run: nim-client --local --bot "java Bot.java"
import java.util.*;

public class Bot {
    /** Returns a pile, counted from 1, and how many to take from it. */
    static int[] chooseMove(List<Integer> piles) {
        return new int[] {piles.indexOf(Collections.max(piles)) + 1, 1};
    }

    public static void main(String[] args) {
        for (Scanner input = new Scanner(System.in); input.hasNextLine();) {
            List<Integer> piles = new ArrayList<>();
            for (String size : input.nextLine().split(" ")) piles.add(Integer.parseInt(size));
            int[] move = chooseMove(piles);
            System.out.println(move[0] + " " + move[1]);  // Only moves go here. To debug, use System.err.
        }
    }
}
