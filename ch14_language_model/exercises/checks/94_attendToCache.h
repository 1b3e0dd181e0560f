#include "exercises/floats.h"
#include "exercises/recorded.h"

// Head 0's scores are all far below 0, and those of head 1 far above.
static void workOut(FloatProblem problem, Shape shape, int kvHeads, int context)
{
    size_t headDim = shape.nx, ofCache = problem.sizeB / 2;
    for (size_t i = 0; i < problem.sizeB; i++)
        problem.B[i] = i / headDim % context >= (size_t)shape.nk ? NAN
                       : i < ofCache && i % headDim == 0         ? 1
                                                                 : problem.B[i] / 4;
    for (int head = 0; head < shape.ny; head++) {
        float *q = &problem.A[head * headDim];
        q[0] += (head == 0 ? -200.0f : head == 1 ? 200.0f : 0) * sqrtf((float)headDim);
        const float *k = &problem.B[headDim * context * (head * kvHeads / shape.ny)];
        double sum = 0, results[128] = {0};
        for (int key = 0; key < shape.nk; key++, k += headDim) {
            double score = 0;
            for (size_t d = 0; d < headDim; d++) score += (double)q[d] * k[d];
            double weight = exp(score / sqrt((double)headDim));
            sum += weight;
            for (size_t d = 0; d < headDim; d++) results[d] += weight * k[ofCache + d];
        }
        for (size_t d = 0; d < headDim; d++)
            problem.expected[head * headDim + d] = (float)(results[d] / sum);
    }
}

static bool attempt(Shape shape)
{
    int heads = shape.ny, kvHeads = heads % 3 == 0 ? heads / 3 : heads, position = shape.nk - 1;
    int context = shape.nk + (heads == 1 ? 0 : 3);
    size_t ofCache = (size_t)kvHeads * context * shape.nx,
           scoreBytes = sizeof(float) * heads * context;
    FloatProblem problem = newFloatProblem(elementsOf(shape), 2 * ofCache, elementsOf(shape), 3);
    workOut(problem, shape, kvHeads, context);
    int *d_position = (int *)fencedCopy(&position, sizeof position);
    float *d_scores = (float *)fencedCopy(NULL, scoreBytes);
    startFloatProblem(&problem);
    cudaStream_t stream = beginRecording();
    launchAttend(problem.d_out, problem.d_A, problem.d_B, problem.d_B + ofCache, d_scores,
                 d_position, heads, kvHeads, shape.nx, context, stream);
    size_t numbers = elementsOf(shape) * shape.nk;
    return replayRecording(stream) && fencedRelease(d_position, NULL, sizeof position) &&
           fencedRelease(d_scores, NULL, scoreBytes) && markFloatProblem(problem, 5e-4, 0) &&
           (shape.nx != 128 || (threadsShared(numbers) && loadSectorsAtMost(numbers * 3 / 4)));
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {
        {8, 6, 0, 3}, {8, 1, 0, 1}, {128, 3, 0, 70}, {72, 2, 0, 33}, {8, 2, 0, 1100}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
