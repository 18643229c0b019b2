package dev.engram.training.internal.domain;

/** Arithmetic on small dense vectors, outside the engine. */
final class Vectors {
    private Vectors() {}

    static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** Adds a multiple of a vector in place. */
    static void add(double[] to, double scale, double[] vector) {
        for (int i = 0; i < to.length; i++) {
            to[i] += scale * vector[i];
        }
    }

    /** |a / aCount − b / bCount|²: the squared distance between two means, given their sums. */
    static double meansApart(double[] a, double aCount, double[] b, double bCount) {
        double aScale = 1 / aCount;
        double bScale = 1 / bCount;
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            double difference = aScale * a[i] - bScale * b[i];
            sum += difference * difference;
        }
        return sum;
    }

    /** Replaces B by X in A X = B, for a positive definite A, which it overwrites. */
    static void solve(double[][] a, double[][] b) {
        for (int pivot = 0; pivot < a.length; pivot++) {
            for (int row = pivot + 1; row < a.length; row++) {
                double factor = -a[row][pivot] / a[pivot][pivot];
                add(a[row], factor, a[pivot]);
                add(b[row], factor, b[pivot]);
            }
        }
        for (int pivot = a.length - 1; pivot >= 0; pivot--) {
            for (int column = 0; column < b[pivot].length; column++) {
                b[pivot][column] /= a[pivot][pivot];
            }
            for (int row = 0; row < pivot; row++) {
                add(b[row], -a[row][pivot], b[pivot]);
            }
        }
    }
}
