// Of cuBLASLt there is only the handle, which programs make whether they use it or not.
#pragma once

#include "cublas_v2.h"

typedef struct cublasContext *cublasLtHandle_t;

static inline cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle)
{
    return cublasCreate(handle);
}
static inline cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle)
{
    return cublasDestroy(handle);
}
