// The stack, calls, the file's own data, and pointers that may lead anywhere.
#include "device.hpp"

KERNEL sort_in_scratch(const short* x, short* y, int width, int n) {
    const int i = globalIndex();
    if (i >= n) {
        return;
    }
    short sorted[300];
    for (int j = 0; j < width; ++j) {
        const short value = x[i * width + j];
        int place = j;
        for (; place > 0 && sorted[place - 1] > value; --place) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = value;
    }
    for (int j = 0; j < width; ++j) {
        y[i * width + j] = sorted[j];
    }
}

KERNEL indexed_registers(const int* x, const int* places, int* y, int steps) {
    Vector<int, 16> values = reinterpret_cast<const Vector<int, 16>*>(x)[threadIdx.x];
    for (int step = 0; step < steps; ++step) {
        values[places[step]] += values[places[threadIdx.x]];
    }
    reinterpret_cast<Vector<int, 16>*>(y)[threadIdx.x] = values;
}

/// More values are live than it may have registers.
__attribute__((amdgpu_num_vgpr(24))) KERNEL spills(const unsigned* x, unsigned* y, int steps) {
    unsigned state[64];
#pragma unroll
    for (int j = 0; j < 64; ++j) {
        state[j] = x[threadIdx.x * 64 + j];
    }
    for (int step = 0; step < steps; ++step) {
#pragma unroll
        for (int j = 0; j < 64; ++j) {
            state[j] += state[(j + 13) % 64] ^ step;
        }
    }
#pragma unroll
    for (int j = 0; j < 64; ++j) {
        y[threadIdx.x * 64 + j] = state[j];
    }
}

struct Moments {
    long sums[20];
};

CALLED Moments powersOf(int value) {
    Moments powers{{1}};
    for (int i = 1; i < 20; ++i) {
        powers.sums[i] = (unsigned long)powers.sums[i - 1] * value;
    }
    return powers;
}

CALLED long pick(Moments moments, int which) {
    return moments.sums[which];
}

KERNEL calls_with_structs(const int* x, long* y, int n) {
    const int i = globalIndex();
    if (i < n) {
        y[i] = i % 3 ? pick(powersOf(x[i]), i % 20) : -1;
    }
}

CALLED int ways(int n) {
    return n < 2 ? 1 : ways(n - 1) * 2 ^ ways(n - 2);
}

KERNEL recursion(const int* x, int* y, int n) {
    const int i = globalIndex();
    if (i < n) {
        y[i] = ways(x[i]);
    }
}

CALLED int add(int a, int b) {
    return a + b;
}

CALLED int multiply(int a, int b) {
    return a * b;
}

CALLED int larger(int a, int b) {
    return a > b ? a : b;
}

__device__ int (*operations[3])(int, int) = {add, multiply, larger};

KERNEL function_pointers(const int* x, const unsigned char* which, int* y, int n) {
    const int i = globalIndex();
    if (i < n) {
        y[i] = operations[blockIdx.x % 3](operations[which[i]](x[i], i), 5);
    }
}

struct Shape {
    __device__ virtual int area() const { return side * side; }
    int side;
};

struct Triangle : Shape {
    __device__ int area() const override { return side * (side + 1) / 2; }
};

CALLED int areaOf(const Shape& shape) {
    return shape.area();
}

KERNEL virtual_calls(const int* x, int* y) {
    Shape square;
    Triangle triangle;
    Shape& shape = x[threadIdx.x] % 2 ? triangle : square;
    shape.side = x[threadIdx.x];
    y[threadIdx.x] = areaOf(shape);
}

KERNEL switches(const unsigned char* program, int* x, int length) {
    int value = x[threadIdx.x];
    for (int i = 0; i < length; ++i) {
        switch (program[i + threadIdx.x % 4]) {
        case 0: value += 7; break;
        case 1: value *= 3; break;
        case 2: value ^= 0x55; [[fallthrough]];
        case 3: value >>= 1; break;
        case 5: value = -value; continue;
        default: value -= i;
        }
        switch (value & 7) { // This one becomes a table of values.
        case 0: value += 1009; break;
        case 1: value += 2003; break;
        case 2: value += 307; break;
        case 3: value += 4001; break;
        case 4: value += 53; break;
        case 5: value += 601; break;
        default: value += 11;
        }
    }
    x[threadIdx.x] = value;
}

__constant__ short primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
__device__ double offsets[3] = {0.5, -1.25, 8};
__device__ const char* words[2] = {"wave", "lane"};
__device__ int zeroed[128];

KERNEL data_of_the_file(double* y) {
    const int i = threadIdx.x;
    zeroed[i] += i;
    __syncthreads();
    y[i] = primes[i % 8] * offsets[i % 3] + words[i % 2][i / 2 % 4] + zeroed[127 - i];
}

struct Affine {
    char shift;
    double scale;
    const float* x;
    short terms[3];
    int n;
};

KERNEL struct_by_value(bool negates, Affine affine, double* y, const float* bias) {
    const int i = globalIndex();
    if (i < affine.n) {
        const double value = affine.x[i] * affine.scale + affine.shift + affine.terms[i % 3] + (bias ? bias[i] : 0);
        y[i] = negates ? -value : value;
    }
}

CALLED void bump(int* anywhere, int by) {
    *anywhere = *anywhere * 2 + by;
}

KERNEL generic_pointers(int* x, int* y) {
    __shared__ int shared[128];
    __shared__ int count;
    const int i = threadIdx.x;
    int own = i;
    shared[i] = 2 * i;
    if (i == 0) {
        count = 0;
    }
    __syncthreads();
    bump(i % 3 == 0 ? &own : i % 3 == 1 ? &shared[i] : &x[i], 1000);
    atomicAdd(i % 2 ? &count : &x[128], i);
    __syncthreads();
    y[i] = own + shared[127 - i] + count;
}
