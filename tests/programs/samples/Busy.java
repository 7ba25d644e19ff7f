// Interpreted and compiled code, garbage collection, and faults that the JVM turns into exceptions.
public class Busy {
  static int depth(int n) {
    return depth(n + 1) + 1;
  }

  public static void main(String[] arguments) {
    long sum = 0;
    for (int i = 0; i < 2_000_000; i++) {
      String text = i % 1000 == 999 ? null : Integer.toString(i);
      try {
        sum += text.length();
      } catch (NullPointerException expected) {
        sum++;
      }
    }
    try {
      depth(0);
    } catch (StackOverflowError expected) {
      System.out.println(sum);
    }
  }
}
