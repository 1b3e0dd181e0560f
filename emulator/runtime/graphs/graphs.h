// A graph is queued work that is kept. capture.c and nodes.c fill one, graph.c holds and copies it,
// and executable.c queues it again.
#pragma once

#include "../runtime.h"

struct CUgraphNode_st {
    cudaGraph_t graph;
    size_t index; // in its graph
    enum cudaGraphNodeType type;
    EmuWork *works; // a list; a copy has one for each row
    cudaGraph_t child;
    size_t *awaited, awaitedCount; // the indexes of the nodes that it waits for
};

struct CUgraph_st {
    cudaGraphNode_t *nodes;
    size_t count;
    bool destroyed;
    cudaGraph_t next;
};

// graph.c

cudaGraph_t emuNewGraph(void);
cudaGraph_t emuCopyGraph(cudaGraph_t graph);
void emuDestroyGraph(cudaGraph_t graph);
static inline bool isLiveGraph(cudaGraph_t graph) { return graph && !graph->destroyed; }
cudaGraphNode_t emuNewNode(cudaGraph_t graph, enum cudaGraphNodeType type);
// False if the edge is there already, or cannot be.
bool emuAddEdge(cudaGraphNode_t from, cudaGraphNode_t to);
EmuWork *emuCopyWork(const EmuWork *work);
void emuFreeWorks(EmuWork *works);

// nodes.c

// Work that is given to this stream is kept for the node that the host thread is making.
extern struct CUstream_st emuNodeStream;
void emuKeepForNode(EmuWork *work);
// Makes such work. It must be called without the lock.
cudaError_t emuLaunchForNode(const struct cudaKernelNodeParams *launch);
EmuWork *emuTakeKeptWorks(void);
